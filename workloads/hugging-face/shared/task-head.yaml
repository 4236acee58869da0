# The head that `architectures` names. A config that names none has a head over its vocabulary.
reads: {id2label: null, num_labels: null}
let:
  per_token:
    "ends(architecture, 'ForTokenClassification') or ends(architecture, 'ForQuestionAnswering') or
     ends(architecture, 'ProcessRewardModel')"
  pooled:
    "ends(architecture, 'ForSequenceClassification') or ends(architecture, 'ForMultipleChoice') or
     ends(architecture, 'ForNextSentencePrediction') or ends(architecture, 'RewardModel')"
  bare: "ends(architecture, 'Model') and not contains(architecture, 'LMHead')"
  task: "per_token and 'token-labels' or pooled and 'labels' or bare and 'none' or nil"
  classes: "num_labels or id2label and entries(id2label) or 2"
model:
  head: task
  labels:
    "(per_token or pooled) and (ends(architecture, 'ForMultipleChoice') and 1 or classes) or nil"
