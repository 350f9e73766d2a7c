"""Truncated SVD of a sparse matrix, by the Lanczos method (ARPACK) in single precision."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

from spacy_vader.errors import InputError

FloatArray = NDArray[np.floating[Any]]

ARPACK_TOLERANCE = 1e-4
MAX_RESTART_COUNT = 100
MAX_RELATIVE_RESIDUAL = 1e-3  # of each eigenvector, relative to its eigenvalue
MIN_RELATIVE_EIGENVALUE = 1e-11  # relative to the largest; anything smaller is rounding error
# Up to this matrix order, dense LAPACK is as fast, and it handles rank deficiency.
MAX_DENSE_ORDER = 400
RESIDUAL_BATCH_SIZE = 32


def compute_term_vectors(counts: csr_array, k: int) -> FloatArray:
    """Return the `k` leading right singular vectors of `counts`, or fewer if its rank is lower."""
    # ARPACK's time grows with the length of its vectors, so use the smaller Gram matrix.
    is_wide = counts.shape[0] < counts.shape[1]
    tall = csr_array(counts.T) if is_wide else counts
    if tall.shape[1] <= MAX_DENSE_ORDER:
        values, vectors = _select_leading_eigenpairs(*np.linalg.eigh((tall.T @ tall).toarray()), k)
    else:
        # Sorting the rows by their nonzero count improves branch prediction in the products.
        tall = tall[np.argsort(np.diff(tall.indptr), kind="stable")]
        solution = _run_lanczos(tall.astype(np.float32), k) or _run_lanczos(tall, k)
        if solution is None:
            raise InputError(f"The SVD did not converge with k={k}; try a smaller k.")
        values, vectors = solution
    return np.asarray(counts.T @ vectors / np.sqrt(values)) if is_wide else vectors


def _select_leading_eigenpairs(
    values: FloatArray, vectors: FloatArray, k: int
) -> tuple[FloatArray, FloatArray]:
    """Return the `k` largest eigenvalues and their vectors, without the numerically zero ones."""
    order = np.argsort(-values)[:k]
    order = order[values[order] > MIN_RELATIVE_EIGENVALUE * values.max()]
    return values[order], vectors[:, order]


def _run_lanczos(matrix: csr_array, k: int) -> tuple[FloatArray, FloatArray] | None:
    """Return the `k` leading eigenpairs of the Gram matrix of `matrix`, without forming it.

    Return None unless every eigenpair converged.
    """
    order, transpose, dtype = matrix.shape[1], matrix.T, matrix.dtype
    gram = LinearOperator((order, order), lambda vector: transpose @ (matrix @ vector), dtype=dtype)
    initial_vector = np.random.default_rng(0).standard_normal(order).astype(dtype)
    basis_size = min(order, max(k + 40, 7 * k // 4))
    try:
        values, vectors = eigsh(
            gram,
            k,
            v0=initial_vector,
            ncv=basis_size,
            tol=ARPACK_TOLERANCE,
            maxiter=MAX_RESTART_COUNT,
        )
    except ArpackError:
        return None
    values, vectors = _select_leading_eigenpairs(values, vectors, k)
    # Single precision cannot distinguish a small eigenvalue from 0.
    if len(values) < k and dtype == np.float32:
        return None
    # ARPACK only estimates its residuals, and rounding error can make the estimate too low.
    for start in range(0, len(values), RESIDUAL_BATCH_SIZE):
        batch = slice(start, start + RESIDUAL_BATCH_SIZE)
        residuals = transpose @ (matrix @ vectors[:, batch]) - vectors[:, batch] * values[batch]
        if not np.all(np.linalg.norm(residuals, axis=0) <= MAX_RELATIVE_RESIDUAL * values[batch]):
            return None
    return values, vectors
