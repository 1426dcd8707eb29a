"""Pretrain the masked prosody model with one masking strategy."""

from prosyntax.files.tables import write_table
from prosyntax.provenance.job import running

with running(uses_gpu=True) as job:
    from prosyntax.mpm.pretraining import Pretraining, Speech
    from prosyntax.mpm.reconstruction import reconstruction
    from prosyntax.training.hardware import best_device
    from prosyntax.training.loop import Checkpoint
    from prosyntax.training.weights import save_weights

    speech = Speech.read(job.inputs["tracks"], job.settings["codebook"])
    run = Pretraining(speech, job.settings | job.wildcards, best_device())
    job.facts = {"curve": run.train(Checkpoint(job.checkpoint_file, job.key)), "hours": speech.hours, **vars(run.size)}
    save_weights(run.network.state_dict(), job.output("model"))
    write_table(reconstruction(run), job.output("reconstruction"))
