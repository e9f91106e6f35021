"""The lab's studies as reports: findings in plain words, and the tables behind them."""
