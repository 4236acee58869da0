# Recorded from release 0.2.0 by tests/python/test_released.py.
- cases: sweep
  have:
    alone: --detail --force --sensitivity
    with a value: --maximize --minimize --require --samples --scheduler --seed --show
- cases: show
  have:
    alone: --dot
- cases: calibrate sweep
  have:
    alone: --dry-run
- cases: export runs
  have:
    alone: --feasible --pareto
    with a value: --last --machine --workload
- cases: calibrate compare export kernel list report run runs scale search show sweep validate
  have:
    alone: --help --json --no-db -h
    with a value: --db --fidelity --jobs
- cases: list
  have:
    alone: --keys
    with a value: --schema
- cases: run
  have:
    alone: --quick
- cases: scale
  have:
    alone: --replan --weak
- cases: calibrate
  have:
    alone: --restart
    with a value: --fit --hold --refit
- cases: runs
  have:
    alone: --studies
- cases: runs show
  have:
    alone: --yaml
- cases: export
  have:
    with a value: --format --table
- cases: calibrate export report validate
  have:
    with a value: --out
- cases: export report runs
  have:
    with a value: --study
- cases: search
  have:
    with a value: --top
- cases: kernel run
  have:
    with a value: --trace
- cases: calibrate validate
  have:
    with a value: --where
