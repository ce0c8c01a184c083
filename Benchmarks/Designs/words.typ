// The cards of words.json.
#set page(width: 5in, height: 3in, margin: 20pt, fill: rgb("fffff0"))
#set text(font: "Cabin")
#set align(center + horizon)

#for card in json("records.json") {
  page(stack(spacing: 10pt, text(34pt, card.term), text(14pt, card.sense)))
}
