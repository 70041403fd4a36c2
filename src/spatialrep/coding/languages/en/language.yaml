# What the coder knows of English besides its words. docs/architecture.md explains the keys.
name: English
head: last
compound: "{tens} {unit}"
# These name an object or a compass point only as capitals.
lower_case: {a: indefinite, ne: initial, se: initial, x: coordinate, y: coordinate}
# Words that hardly any English sentence lacks, and that are not common in other languages.
common: [the, is, are, and, of, to, it, its, this, that, with, for, not, would, be, you, at, as,
         but, from, by, or, than, which, because, out, my, "i'd", "i'm", there, have, can, "'s",
         good, poor, very, accurate, appropriate]
# The same for Spanish, Portuguese, French, Italian, German and Dutch, with one-word answers.
foreign: [el, la, los, las, un, una, en, de, del, al, que, es, por, sobre, da, um, uma, na, le, les,
          une, du, des, est, et, je, sur, au, il, di, della, che, sopra, sotto, der, die, das, dem,
          den, ein, eine, ist, und, ich, von, nicht, unter, het, een, van, nota, respuesta, resposta,
          antwort, bewertung, punteggio, arriba, encima, abajo, debajo, izquierda, derecha, dessus,
          dessous, gauche, droite, oben, unten, oberhalb, unterhalb, rechts, neben]
