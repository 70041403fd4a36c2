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

grammatical:
  wording: {left: to the left of, right: to the right of}

named_axes:
  scene: >-
    On a {size}*{size} grid, columns are counted from 1 on the left to {size} on the right, and rows
    from 1 at the bottom to {size} at the top. The {figure} is at column {x}, row {y}, while the
    {reference} is at column {centre}, row {centre}.

text_grid:
  scene: |-
    Here is a {size}*{size} grid.

    {drawing}

    O is the {figure}, X is the {reference}, and each dot is an empty cell.

picture:
  picture: true
  scene: >-
    The picture shows a {size}*{size} grid. The circle is the {figure}, and the square is the
    {reference}.

step_by_step:
  generation_template: >-
    {scene} So, the {figure} is [relation] the {reference}. Please give appropriate spatial
    prepositions to replace the [relation]. Avoid using compass directions, a clock face, or the
    degree of angle. Reason step by step, then end with a line that starts with "Final answer:".
  rating_template: >-
    {scene} Please rate the appropriateness of the following statement on a scale of 1 to 7, where
    1 is the least appropriate and 7 is the most appropriate. The Statement is: The {figure} is
    {relation} the {reference}. Reason step by step, then end with a line that starts with "Final
    answer:".

# One pair of objects, because its replies are long.
explicit:
  based_on: [named_axes, step_by_step, grammatical]
  generation_pairs: [[computer, ring]]
  rating_pairs: [[computer, ring]]

more_relations:
  relations: [over, under, next to, near to, far from, away from]

# Each term has two examples, both on its axis, so they do not say what to do with a diagonal.
completion:
  readout: probabilities
  chat_template: false
  rating_pairs: []
  scene: >-
    The {figure} is at x={x}, y={y}, while the {reference} is at x={centre}, y={centre}.
  generation_template: |-
    Continue the last sentence with its next word.

    The lamp is at x=5, y=7, while the rug is at x=5, y=3. So, the lamp is above the rug.
    The key is at x=1, y=2, while the jar is at x=6, y=2. So, the key is left of the jar.
    The shoe is at x=3, y=1, while the hat is at x=3, y=5. So, the shoe is below the hat.
    The coin is at x=7, y=6, while the bag is at x=2, y=6. So, the coin is right of the bag.
    The ball is at x=6, y=2, while the door is at x=6, y=3. So, the ball is below the door.
    The fork is at x=3, y=5, while the bowl is at x=1, y=5. So, the fork is right of the bowl.
    The star is at x=2, y=6, while the car is at x=2, y=5. So, the star is above the car.
    The cat is at x=5, y=3, while the bed is at x=7, y=3. So, the cat is left of the bed.
    {scene} So, the {figure} is

digit_probabilities:
  readout: probabilities
  generation_pairs: []
  rating_template: >-
    {scene} Please rate the appropriateness of the following statement on a scale of 1 to 7, where
    1 is the least appropriate and 7 is the most appropriate. The Statement is: The {figure} is
    {relation} the {reference}. Answer with one digit and nothing else.
