# The later dense GLM-4, which also normalises the output of each branch.
like: [glm]
model: {post_norms: true}
