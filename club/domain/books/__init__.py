"""The club's entries outside its sessions, and the bills and statements that follow from them.

A new kind of money entry touches these files. Its JSON, bills, statements and exports then follow.

1. `club/domain/books/kinds.py`: a member of `Kind`, and its case in `facts` and in `tell`.
2. `club/ledger/money/payments.py`: `enter` records any kind between two parties and nets it in the plan, so add only
   a check of its own. A kind that is split among several, or stays a line of its own as dues do, goes in `costs.py`.
3. `club/ledger/importing/lending/money.py`: only if two ledgers' copies of it are not matched by kind, in `_purpose`.
4. `club/cli/commands/money_entries.py` or `kitty.py`: its command, and a line in `club/cli/command_list.py`.
5. `club/tui/dialogs/money.py`: its form's labels and parties. `club/tui/screens/money/books.py` opens that form.
6. `docs/money.md` and `docs/commands.md`, a step in `tests/ledger/money/test_books_model.py`, and `make catalogues`.
   Tests run the example in its command's help; if that needs other figures, see `tests/offline/everything.py`.
7. An older release would pass over the new kind, so it is a new stored format: see the end of `docs/architecture.md`.
"""
