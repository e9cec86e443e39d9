"""The commands, in a file for each subject. `club.cli.command_list` gathers them.

All these files load for any command. So a command imports the ledger, the screens or NumPy inside its own body.
"""
