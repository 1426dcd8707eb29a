"""Train the base model of one context and fold."""

from prosyntax.estimators.inputs import load_problem
from prosyntax.provenance.job import running

with running(uses_gpu=True) as job:
    from prosyntax.estimators.fold import Run
    from prosyntax.training.weights import save_weights

    run = Run(job.settings["estimator"], job.settings["model"], job.settings["seed"], job.checkpoint_file, job.key)
    save_weights(run.train_base(load_problem(job.inputs, job.settings)[0]), job.output("weights"))
