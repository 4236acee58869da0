# Voxtral, which feeds a Whisper encoder's frames to a language model.
like: [wrapper]
reads: {audio_config: {}}
parts: {text_config: voxtral-text, audio_config: voxtral-tower}
