"""The phones' server: one more way into the live table. Nothing here loads until phones are turned on.

A request passes `server/guard.py`, reaches its handler in `routes/`, and is answered with JSON from `replies/`.
A new route touches these files:

- `routes/<subject>.py`: its path, body and handler, together. Only a new subject's file is also named in
  `routes/app.py`, and only a new kind of refusal needs a status in `routes/errors.py`.
- `club/evening/phones/`: what a phone may do (`phones.py`, `seats.py`, `disputes.py`) or see (`visible_*.py`).
- `replies/<subject>.py`: its JSON, unless it answers with the table.
- If the page uses it: its button and action in a file of `page/hand/` or `page/table/`, its types in
  `page/types.d.ts`, and its words in `replies/words.py`.
- `docs/phones.md`, if other programs may use it; a test in `tests/web/routes/`; and `make catalogues`.
  `tests/web/test_fair_play.py` calls every route, and fails if its answer depends on a hidden hand or on the seal.

A request that comes twice must change nothing twice. A phone is told only the refusals that `routes/errors.py` lists,
such as `DealError` for bad input, since any other may name the laptop's files.
"""
