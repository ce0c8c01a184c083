// The cards of trading.json, without their shadows.
#let dot = 1in / 300
#set text(font: "Cabin", size: 34 * dot)
#set grid(align: horizon, gutter: 8 * dot)
#set block(width: 100%, radius: 16 * dot)

#let title(card) = block(fill: rgb("fffff0"), inset: (x: 20 * dot, y: 10 * dot), {
  let gems = card.costs.map(file => image(file, width: 48 * dot))
  grid(columns: (1fr, ..gems.map(_ => auto)), text(44 * dot, card.title), ..gems)
})

#let art(card) = block(clip: true, image(card.art, width: 100%, height: 440 * dot, fit: "cover"))

#let rules(card) = block(height: 100%, fill: rgb("fffff0e0"), inset: 24 * dot, {
  let moves = card.moves.map(it => grid(columns: (1fr, auto), it.move, text(40 * dot)[#it.power]))
  stack(spacing: 12 * dot, ..moves, text(28 * dot, fill: rgb("5f5848"), card.story))
})

#for card in json("records.json") {
  set page(width: 2.5in, height: 3.5in, margin: 40 * dot, background: image(card.backdrop, width: 100%))
  page(grid(rows: (auto, auto, 1fr), gutter: 20 * dot, title(card), art(card), rules(card)))
}
