# GLM-5-Next with its vision tower.
like: [wrapper]
reads: {vision_config: {}}
parts: {text_config: glm5_next_text, vision_config: glm5-next-tower}
