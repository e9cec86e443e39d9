"""Messages, and the words for hands, rules and transfers."""
