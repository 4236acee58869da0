# Density and wafer prices are from PrincetonUniversity/ttm-cas, defects from
# Yinxiao-Feng/chiplet-actuary, and the links' area from PrincetonUniversity/LLMCompass.
# The SRAM is 7 nm's, scaled as LLMCompass scales its caches.
description: 4 and 5 nm
transistors_per_mm2: 138.2e6
sram_mm2_per_mib: 0.41
serdes_mm2: 0.97
wafer_usd: 16988
defects_per_cm2: 0.11
switching_energy: 1
