# The manual as a site. `./dev docs` builds it, and tools/site_pages.py adds the pages from outside docs/.
site_name: ridgesim
site_description: A simulator of AI accelerators and their clusters
site_dir: build-docs
use_directory_urls: false
hooks: [tools/site_pages.py]
watch: [README.md, results, python/ridgesim]

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]

plugins:
  - search:
      separator: '[\s\-.,=/()]+'
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            allow_inspection: false
            filters: ["!^_"]
            inherited_members: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

markdown_extensions:
  - md_in_html
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

not_in_nav: /source/

nav:
  - index.md
  - Start here:
      - your-own-chip.md
      - by-hand.md
      - glossary.md
  - Design a chip:
      - design.md
      - explorer.md
      - dies-and-memories.md
      - silicon.md
  - Size a cluster or a fleet:
      - sweeps.md
      - serving.md
      - deploy.md
  - Explain a run:
      - explain.md
      - launches.md
      - validation.md
  - Describe what runs:
      - descriptions.md
      - workloads.md
      - models.md
      - families.md
      - importing.md
      - software.md
  - How it works:
      - chip-model.md
      - cluster-model.md
      - costs.md
      - intervals.md
      - architecture.md
  - Reference:
      - keys.md
      - python.md
      - python-reference.md
      - database.md
  - Results:
      - results/accuracy.md
      - results/serving.md
      - results/area.md
      - results/benchmarks.md
      - results/designs.md
      - results/open-models.md
      - results/peaks.md
      - results/memory.md
      - results/clusters.md
      - results/economics.md
