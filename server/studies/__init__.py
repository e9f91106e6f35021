"""The lab's studies as reports: findings in plain words, and the tables behind them."""

TRAP_STRATEGIES = ("optimal", "entropy", "likeliest")
USUAL_FILTERS = "likely fits new_letters new_vowels no_new_vowels"
