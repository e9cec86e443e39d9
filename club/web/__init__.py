"""The phones' server: one more way into the live table. Nothing here loads until phones are turned on."""
