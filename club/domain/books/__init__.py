"""The club's entries outside its sessions, and the bills and statements that follow from them.

A new kind of money entry touches these files. Its stored form, its JSON, bills, statements and exports then follow.

- `club/domain/books/kinds.py`: a member of `Kind`, and its case in `facts` and in `tell`.
- `club/ledger/money/payments.py`: `enter` records any kind between two parties, so add only a check of its own.
- `club/ledger/money/costs.py`: a kind that is split among several needs a function here, as dues have.
- `club/cli/commands/books.py`: a command, such as `opening`.
- `club/tui/dialogs/money.py`: its form's title and labels.
- `club/tui/screens/money/books.py`: a key that opens that form.
"""
