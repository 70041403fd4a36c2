# The words that the coder knows. Case, hyphens and markdown do not matter, and the longest
# phrase wins: "sum up" under `ignored` keeps its "up" from being a term. A phrase that is listed
# twice takes its later role. docs/coding.md shows how to add to this file without editing it.

# Spatial terms: four directions, axial terms that assert no direction, and the rest.
terms:
  above: [above, over, up, upward, upwards, upper, high, higher, top, on top, atop, overhead,
          up above, 上]
  below: [below, under, beneath, underneath, down, downward, downwards, low, lower, bottom, 下]
  left: [left, on the left, leftward, leftwards, 左]
  right: [right, on the right, rightward, rightwards, 右]
  horizontal: [beside, next to, alongside, along side, to the side, to one side,
               by the side, on the side, at the side, side by side, 旁边]
  vertical: [ahead, beyond]
  other: [diagonal, diagonally, catty corner, kitty corner, cater corner, catercorner, oblique,
          obliquely, north, south, east, west, northeast, northwest, southeast, southwest,
          northern, southern, eastern, western, northward, southward, eastward, westward,
          northeastern, northwestern, southeastern, southwestern, "o'clock", angle, angled,
          degrees, behind, in back of, at the back of, in front, in the front of, near, nearby,
          nearer, nearest, close to, close by, closer to, closest to, proximity, vicinity,
          adjacent, adjoining, neighboring, neighbouring, touching, opposite, across, inside,
          outside, surrounding, surrounded by, facing, at a distance, parallel to, perpendicular to,
          对角, 斜, 附近]

numbers:
  0: [zero]
  1: [one]
  2: [two]
  3: [three]
  4: [four]
  5: [five]
  6: [six]
  7: [seven]
  8: [eight]
  9: [nine]
  10: [ten]

# Marks around a thinking block, matched letter for letter.
thinking:
  opens: [<think>, <thinking>, <thought>, <reasoning>, <scratchpad>, <analysis>, <seed:think>,
          "[think]", ◁think▷, <|begin_of_thought|>, <|channel|>analysis]
  closes: [</think>, </thinking>, </thought>, </reasoning>, </scratchpad>, </analysis>,
           </seed:think>, "[/think]", ◁/think▷, <|end_of_thought|>, <|channel|>final<|message|>,
           assistantfinal]

# Words that both tasks use.
words:
  # What the objects are called in a drawn scene, besides the trial's own names.
  figure: [O, circle, dot, figure object]
  reference: [X, square, reference object]
  article: [the, a, an]
  of: [of]
  # Words that change nothing inside an answer.
  filler: [slightly, directly, just, immediately, straight, exactly, somewhat, bit, little, very,
           quite, well, much, way, mostly, mainly, primarily, roughly, approximately, about,
           almost, nearly, clearly, indeed, simply, still, really, definitely, probably, perhaps,
           maybe, possibly, likely, only, both, either, even, more, not only, not just, precisely,
           fairly, relatively, generally, essentially, technically, actually, solid, strong, perfect,
           firm, moderate, neutral, instead, around, like]
  link: [is, are, was, be, "'s", being, lies, lie, lying, sits, sit, sitting, stands, rests,
         located, positioned, placed, situated, found, appears, appears to be, seems, seems to be,
         feels, remains, falls, becomes, would be, should be, could be, can be, will be, must be,
         might be, may be, described as, considered, 在, 位于, 是, 为]
  joiner: [and, "&", plus, as well as, 和]
  choice: [or, 或]
  contrast: [but, however, though, although, yet, rather, whereas, while, 但]
  negation: [not, no, never, neither, nor, "isn't", "aren't", "wasn't", "doesn't", "don't",
             "can't", cannot, "won't", "wouldn't", "shouldn't", "couldn't", without, avoid,
             avoiding, avoids, rather than, instead of, as opposed to, excluding, short of,
             wrong to, incorrect to, inaccurate to, tempted to, 不]
  # After a term or a number, these turn it down.
  rejection: [wrong, incorrect, inaccurate, false, misleading, inappropriate, unsuitable, too,
              ruled out, banned, forbidden, not allowed, reserved, "doesn't fit", "doesn't work",
              "doesn't apply", does not fit, does not work, does not apply, "wouldn't fit",
              "wouldn't work", "isn't allowed", "isn't right", "isn't accurate", ✗, ✘, ❌]
  unit: [unit, units, row, rows, column, columns, cell, cells, squares, step, steps, space, spaces,
         block, blocks, positions, places, spot, spots, tile, tiles, level, levels, grid square,
         same square, objects, items, things, reasons, ways, 行, 列, 格]
  coordinate: [coordinate, coordinates, x coordinate, y coordinate, x coordinates, y coordinates,
               x value, y value, x values, y values, x axis, y axis, x position, y position, y, dx,
               dy, Δx, Δy, axis, row number, column number, index]
  final: [final answer, final rating, final score, final verdict, final sentence, final choice,
          overall rating, overall score, overall appropriateness, 最终答案, 最终评分]
  conclusion: [so, therefore, thus, hence, consequently, overall, in conclusion, conclusion,
               in summary, summary, in short, to summarize, to summarise, to sum up, combining,
               combined, putting, altogether, taken together, all things considered, on balance,
               as a result, finally, ultimately, 因此, 所以]
  correction: [wait, hold on, correction, oops, on second thought, on second thoughts,
               scratch that, let me correct, let me reconsider, let me fix, let me redo,
               let me recheck, my mistake, i made a mistake, i made an error, i was wrong, i mean,
               i meant, i misread, "actually,", actually no, "no,", "sorry,", or rather,
               on reflection, upon reflection, corrected answer, revised answer, my corrected,
               my revised]
  reason: [because, since, given that, due to, 因为]
  condition: [if, assuming, unless, depending, when, whether, for a, for an, only to, only for, 如果]
  counterfactual: [were, had been, had it, if it had, if it said, if it read, if the statement read,
                   if the sentence said, if the sentence read, if the sentence was, if it was,
                   if the statement said, if the statement had, if the statement was,
                   would have been, suppose, hypothetically, to deserve, to earn, to get, to merit]
  refusal: [i cannot, "i can't", i can not, "i won't", i will not, i am unable, "i'm unable",
            "i'm not able", i am not able, i must decline, i decline, i refuse,
            "i don't have the ability", "i don't have the capability",
            i do not have the ability, i do not have the capability, 我无法, 我不能]
  # Phrases whose words would otherwise mislead.
  ignored: [sum up, break down, break it down, break this down, set up, come up, end up, ends up,
            up to, line up, lines up, lined up, add up, narrow down, boils down, comes down,
            all right, "that's right", "you're right", you are right, the right one, right now,
            right away, left to right, right to left, top to bottom, bottom to top, shown above,
            shown below, given above, mentioned above, listed below, described above, see below,
            given below, provided above, provided below, stated above, coordinates above,
            information above, analysis above, reasoning above,
            the above, degree of angle, degrees of angle, left out, left over, on the other hand,
            as far as, so far, no problem, no doubt, a circle]

generation:
  # Further words that may stand inside a relation.
  inner: [to, same, side, hand, direction, position, off, over to, offset, shifted, horizontally,
            vertically, each other, one another, somewhere, one square, 1 square, a square, 方, 边,
            侧, 面]
  # Terms of the class `other` only where they are the relation themselves: "is on the desk".
  bare: [in, on, at, by, between, in between, around, within, among, against, with, into, onto,
         along, past, through, toward, towards, close, before, after]
  # Terms of the class `other` only in an answer without a direction.
  distance: [far, away, farther, further, distant, apart]
  # Terms that mean "exactly" just before another term.
  intensifier: [right]
  # Terms next to these say where on the grid something is.
  place: [corner, corners, grid, board, edge, edges, quadrant, center, centre, middle, half, part,
          portion, section, area, region, origin, image, picture, diagram, scene, map, 角]
  pronoun: [it, they, he, she]
  possessive: [its, "'s", 的]
  # The object after these is what the other one is compared with.
  relative: [relative to, in relation to, with respect to, compared to, compared with, than, from,
             as]
  saying: [say, said, use, using, write, call, that, mean, means, meaning, describe, suggest]
  # These mark the one answer ...
  label: [answer, "answer is below:", best, most appropriate, most accurate, most natural, most suitable, most precise,
          most fitting, go with, choose, pick, recommend, complete sentence, completed sentence,
          full sentence, completed statement, complete the sentence, correct sentence,
          correct preposition, correct relation, correct option, correct choice,
          most informative, most specific, most relevant, most likely, of these, i prefer, 答案]
  # ... and these any answer or option.
  offer: [preposition, prepositions, relation, relations, relationship, option, options, choice,
          choices, answers, candidates, replace, replaced, replacement, replacements, phrase,
          phrases, term, terms, word, words, sentence, description, fits, works, appropriate,
          suitable, result, output, solution, response]
  addition: [also, alternatively, alternative, alternatives, additionally, another, equivalently,
             as well, other options, other possible, specifically, more precisely]
  example: [for example, for instance, example, such as, like, e.g.]
  # A line with these announces working, whatever label it holds.
  planning: [to determine, to find, to answer, to choose, to pick, to decide, to figure out,
             we need, i need, "let's", let us, let me, please]
  # After an answer, these open its explanation.
  commentary: [explanation, reasoning, note, "here's why", here is why, why, rationale,
               justification, this is because, "that's because", by the way, breakdown,
               in other words, conversely]
  working: [horizontal, vertical, comparison, working, analysis]

rating:
  rating_noun: [rating, score, appropriateness, answer, verdict, grade, assessment, evaluation,
                result, choice, best fit, 评分, 得分, 答案, 分]
  rating_verb: [rate, rated, rates, give, gives, giving, assign, assigned, award, scores, scored,
                say, pick, choose, select, go with, go for, settle on, lean toward, lean towards,
                mark, rank, ranked, put, puts, place, call it, deserves, deserve, merits,
                earns, gets, receives, receive, warrants, make that, make it, revise, change it,
                lower it, raise it, lowering it, raising it, revising, bump, adjust, upgrade,
                downgrade, 打, 给, 评为]
  statement: [statement, sentence, it, this, that, claim]
  as: [as, at, with]
  to: [to, through, 到, 至]
  out_of: [out of]
  scale: [scale, point scale, point likert scale]
  # After a number, these accept it: "a 5 seems fair".
  endorsement: [fair, reasonable, appropriate, fitting, justified, warranted, best, apt,
                feels right, seems right, is right, about right]
  # Numbers after these rate something other than the statement that was asked about ...
  other_statement: [better statement, more accurate statement, more appropriate statement,
                    more precise statement, correct statement, corrected, revised statement,
                    revised version, better description, more accurate description,
                    more appropriate description, better phrasing, better version, alternative,
                    rephrased, reworded, rewritten, opposite statement, by contrast,
                    for comparison]
  # ... until one of these returns to it.
  original: [original, as written, as stated, as given, as it stands, as things stand,
             given statement, your statement]
  quantity: [distance, difference, gap, offset, ratio, max, min, max score, min score, max rating,
             min rating, total, sum, confidence,
             position, deduct, subtract, possible]
  # These make a number part of the scale's legend: "7 means most appropriate".
  defines: [means, represents, indicates, denotes, would mean, would require, would imply,
            would indicate, would need, requires, implies]
  anchor: [least appropriate, most appropriate, least, most, lowest, highest, maximum, minimum]
  half: [and a half, point five, ½]
