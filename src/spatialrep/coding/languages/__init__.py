LANGUAGES = ("en", "es", "zh")
