"""Cosine distances between sparse rows of counts."""

from typing import Any

import numpy as np

from textassay.text.arrays import Array, reduce_rows, sizes

# A dense product is this many times as fast, so it pays for a column that so many rows have.
_DENSE_SHARE = 1 / 12
_DOUBLE_PRECISION_CELLS = 3_000_000


class CosineIndex:
    """Measures new rows against `known`, a SciPy matrix in CSR layout, which it takes over."""

    def __init__(self, known: Any) -> None:
        known.data /= _lengths(known).repeat(sizes(known.indptr))
        self.known = known
        spread = np.zeros(known.shape[1], dtype=np.int32)
        np.add.at(spread, known.indices, np.int32(1))
        self._is_common = spread > _DENSE_SHARE * known.shape[0]
        is_small = known.shape[0] * self._is_common.sum() <= _DOUBLE_PRECISION_CELLS
        self._type = np.float64 if is_small else np.float32
        self._common = self._dense_part(known).T
        self._rare = known[:, ~self._is_common].T.tocsr()

    def distances(self, rows: Any, unlisted: Any = None) -> Array:
        """From 0 (alike) to 1. What `unlisted` holds matches nothing, but lengthens its row."""
        products = (rows[:, ~self._is_common] @ self._rare).toarray()
        products += self._dense_part(rows) @ self._common
        lengths = (
            _lengths(rows) if unlisted is None else np.hypot(_lengths(rows), _lengths(unlisted))
        )
        return np.abs(1 - products / lengths[:, None])

    def _dense_part(self, rows: Any) -> Array:
        return rows[:, self._is_common].astype(self._type, copy=False).toarray()


def dense_row(matrix: Any, number: int, columns: slice) -> Array:
    own, row = slice(*matrix.indptr[number : number + 2]), np.zeros(matrix.shape[1])
    row[matrix.indices[own]] = matrix.data[own]
    return row[columns]


def _lengths(rows: Any) -> Array:
    squares = reduce_rows(np.add, np.square(rows.data, dtype=np.float64), rows.indptr)
    return np.maximum(np.sqrt(squares), 1e-30)
