# Recorded from release 0.2.0 by tests/python/test_released.py.
report.to_html: (subject)
report.write: (subject, path=...)
plots.accuracy: (table, by=..., title=...)
plots.bars: (table, value=...)
plots.energy: (result)
plots.factors: (comparison)
plots.heatmap: (table, x, y, value=...)
plots.lines: (table, x, y=..., by=...)
plots.memory: (result)
plots.operators: (result, top=...)
plots.overview: (table, value=...)
plots.pareto: (table, x=..., y=...)
plots.roofline: (result)
plots.save: (drawn, path)
plots.scaling: (table)
plots.sensitivity: (result)
plots.serving_curve: (result)
plots.timeline: (result, most=...)
plots.to_svg: (drawn)
plots.waterfall: (result, phase=...)
__version__: null
Comparison: null
Comparison derives from Record: null
Comparison.__init__: (self, text)
Comparison.to_json: (self)
Comparison.to_dict: (self)
Comparison.__getitem__: (self, key)
Comparison.finding: null
Database: null
Database.__init__: (self, path=...)
Database.runs: (self, **chosen)
Database.table: (self, name, **chosen)
Database.studies: (self)
Database.study: (self, id)
Database.repeat: (self, id)
Database.query: (self, sql, parameters=...)
Database.export: (self, path, table=..., **chosen)
Database.__enter__: (self)
Database.__exit__: (self, *_)
InputError: null
InputError derives from Exception: null
InputError derives from ValueError: null
Machine: null
Machine.__init__: (self, source, settings=...)
Machine.name: null
Machine.info: null
Machine.to_dict: (self)
Machine.__getitem__: (self, key)
Machine.__iter__: (self)
Machine.replace: (self, settings)
Machine.to_yaml: (self, path=...)
Machine.__eq__: (self, other)
Machine.__hash__: (self)
Record: null
Record.__init__: (self, text)
Record.to_json: (self)
Record.to_dict: (self)
Record.__getitem__: (self, key)
Result: null
Result derives from Record: null
Result.to_json: (self)
Result.to_dict: (self)
Result.__getitem__: (self, key)
Result.machine_info: null
Result.curve: null
Result.timeline: null
Result.save: (self, db=...)
Result.finding: null
SimulationWarning: null
SimulationWarning derives from Exception: null
SimulationWarning derives from Warning: null
SimulationWarning derives from UserWarning: null
StoreError: null
StoreError derives from Exception: null
StoreError derives from OSError: null
Workload: null
Workload.__init__: (self, source, settings=...)
Workload.name: null
Workload.info: null
Workload.to_dict: (self)
Workload.__getitem__: (self, key)
Workload.__iter__: (self)
Workload.replace: (self, settings)
Workload.to_yaml: (self, path=...)
Workload.__eq__: (self, other)
Workload.__hash__: (self)
Workload.to_dot: (self)
calibrate: (paths, settings=..., *, where=..., keys=..., refit=..., restart=..., hold=...)
compare: (a, b, workload, settings=..., *, fidelity=..., db=...)
kernel: (arch, kind, settings=..., *, fidelity=..., **keys)
open_database: (path=...)
presets: ()
run: (arch, workload, settings=..., *, fidelity=..., quick=..., db=...)
scale: (arch, workload, chips, settings=..., *, weak=..., replan=..., fidelity=..., db=...)
search: (arch, workload, settings=..., *, top=..., fidelity=..., db=...)
sweep: (arch, workload=..., settings=..., *, samples=..., seed=..., require=..., maximize=...,
  minimize=..., sensitivity=..., detail=..., fidelity=..., db=..., client=..., progress=...)
validate: (path, settings=..., *, where=..., fidelity=...)
