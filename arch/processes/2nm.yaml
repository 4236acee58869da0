# Density and wafer prices are from PrincetonUniversity/ttm-cas, defects from
# Yinxiao-Feng/chiplet-actuary, and the links' area from PrincetonUniversity/LLMCompass.
# Here the wafer is analysts' estimate, and the rest is assumed.
description: 2 nm
transistors_per_mm2: 230e6
sram_mm2_per_mib: 0.34
serdes_mm2: 0.85
wafer_usd: 30000
defects_per_cm2: 0.25
switching_energy: 0.58  # assumed
