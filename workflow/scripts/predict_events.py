"""Predict a corpus's prosodic events from its speech or from its text."""

from prosyntax.files.schemas import DETECTED, EVENTS, FROM_SPEECH
from prosyntax.files.tables import write_table
from prosyntax.provenance.job import running

with running() as job:
    from prosyntax.prosody.events.inputs import load_words
    from prosyntax.prosody.events.prediction import predict

    predictor = job.wildcards["predictor"]
    words = load_words(job.inputs, predictor)
    teacher = load_words(job.inputs, predictor, "teacher_") if "teacher_kept" in job.inputs else words
    events = EVENTS if predictor == FROM_SPEECH else DETECTED
    posteriors, outcomes = predict(teacher, words, events, predictor, job.settings)
    write_table(posteriors, job.output("posteriors"))
    write_table(outcomes, job.output("outcomes"))
