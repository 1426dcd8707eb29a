"""Train one condition on one fold, and score the sentences held out."""

from prosyntax.estimators.collect import labelled
from prosyntax.estimators.inputs import load_problem
from prosyntax.files.tables import write_table
from prosyntax.provenance.job import running

with running(uses_gpu=True) as job:
    from prosyntax.estimators.fold import Run
    from prosyntax.training.weights import load_weights

    problem, held_out = load_problem(job.inputs, job.settings)
    run = Run(job.settings["estimator"], job.settings["model"], job.settings["seed"], job.checkpoint_file, job.key)
    scores, job.facts = run.train_and_score(problem, load_weights(job.optional_input("base")))
    write_table(labelled(scores, held_out, job.settings["repeat"], job.facts["converged"]), job.output("scores"))
