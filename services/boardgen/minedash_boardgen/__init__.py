"""The worker pool that deals guess-free boards and analyses finished games."""

import os

# Importing numpy starts a BLAS thread for each core, and each spins before it sleeps.
# Nothing here multiplies matrices.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
