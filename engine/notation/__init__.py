"""Reads a hand from the text that players type. `hands.py` has the entry points, and runs these steps in order.

1. `tokens.py` cuts the text into tokens, with `keyboards.py` and `vocabulary.py` to tell what was meant.
2. `layouts.py` puts the tokens of a chat's layout in the order of our own notation.
3. `marks.py` takes out the words that are about the whole hand.
4. `rows.py` joins the rest into cards, parts them into three rows, and checks each.

Every token keeps its typed column, so any step can place an error; `mistakes.py` words those that they share.
The plainest lines skip all four steps, by `quick.py`.
"""
