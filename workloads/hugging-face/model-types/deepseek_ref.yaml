# The name that SGLang's copies of DeepSeek-V4 give its family.
like: [deepseek_v4]
