"""Predictions against gold data: the metrics that fit the labels, with intervals and a list of the errors."""

from verbale.scoring.results import LabelMetrics, Metric, Metrics, Mistake, Scores
from verbale.scoring.score import score_documents
from verbale.scoring.strings import normalise

__all__ = ["LabelMetrics", "Metric", "Metrics", "Mistake", "Scores", "normalise", "score_documents"]
