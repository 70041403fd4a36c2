# The shipped conditions. Each takes what it does not set from `paper`.

# The two prompts are the stimuli of Wu & Deng (2025), quoted exactly.
paper:
  scene: >-
    On a {size}*{size} grid, the bottom left corner is [1,1], while the top right corner is
    [{size},{size}]. The {figure} is at [{x},{y}], while the {reference} is at [{centre},{centre}].
  generation_template: >-
    {scene} So, the {figure} is [relation] the {reference}. Please give appropriate spatial
    prepositions to replace the [relation]. Avoid using compass directions, a clock face, or the
    degree of angle.
  rating_template: >-
    {scene} Please rate the appropriateness of the following statement on a scale of 1 to 7, where
    1 is the least appropriate and 7 is the most appropriate. The Statement is: The {figure} is
    {relation} the {reference}.
  # The first word of a pair is the reference.
  generation_pairs: [[computer, ring], [apple, fish], [bird, tree], [book, pen], [desk, sofa]]
  rating_pairs: [[computer, ring], [apple, fish]]
  relations: [above, below, left, right]
  grid_size: 7
