"""plygate's reference models, for cocotb and other test benches in Python.

`plygate gen GAME --emit model` writes the file that a model opens. Each method is the function of
that name in plygate/model.h, with a port's value as an integer. The dynamic loader must be able
to find libplygate. Use each model from one thread only.
"""

from __future__ import annotations

import ctypes
import enum
import os
import sys
import weakref
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any, NamedTuple

__all__ = ["HeapModel", "HeapMove", "LineModel", "Result", "StateModel", "Value", "Winner"]


class Value(enum.IntEnum):
    """What perfect play gives the player to move."""

    LOSS = -1
    DRAW = 0
    WIN = 1


class Winner(enum.IntEnum):
    """Who has won already. MINE is the player to move."""

    NONE = 0
    MINE = 1
    THEIRS = 2
    BOTH = 3


class Result(enum.IntEnum):
    """As the port `result` of a rules module."""

    OPEN = 0
    FIRST = 1
    SECOND = 2
    DRAW = 3


class HeapMove(NamedTuple):
    """`size` is the heap's new size."""

    heap: int
    size: int


class _CHeapMove(ctypes.Structure):
    _fields_ = [("valid", c_bool), ("heap", c_size_t), ("size", c_uint64)]


_UNKNOWN_VALUE = -2
_library = ctypes.CDLL("libplygate.0.dylib" if sys.platform == "darwin" else "libplygate.so.0")


def _call(name: str, result: Any, *arguments: object) -> Any:
    """Every argument must be of a ctypes type, as no prototype converts it."""
    function = getattr(_library, "plygate_model_" + name)
    function.restype = result
    return function(*arguments)


def _fits(number: int, bits: int) -> bool:
    return number >> bits == 0


def _vector(name: str, number: int, bits: int) -> ctypes.Array[c_uint32]:
    if not _fits(number, bits):
        raise ValueError(f"{name}: {number:#x} does not fit in {bits} unsigned bits")
    data = number.to_bytes((bits + 31) // 32 * 4, "little")
    words = [int.from_bytes(data[at:at + 4], "little") for at in range(0, len(data), 4)]
    return (c_uint32 * len(words))(*words)


def _number(vector: ctypes.Array[c_uint32]) -> int:
    return int.from_bytes(b"".join(word.to_bytes(4, "little") for word in vector), "little")


def _value(number: int) -> Value | None:
    return None if number == _UNKNOWN_VALUE else Value(number)


class _Model:
    """Owns the library's model, which is closed when this is collected."""

    def __init__(self, path: str | os.PathLike[str], size: str, kind: str) -> None:
        cause = c_char_p()
        self._model = c_void_p(
            _call("open", c_void_p, c_char_p(os.fsencode(path)), ctypes.byref(cause)))
        if not self._model:
            raise OSError(f"{path}: {os.fsdecode(cause.value or b'')}")
        weakref.finalize(self, _call, "close", None, self._model)
        if self._int(size) == 0:
            raise ValueError(f"{path}: the model is not of {kind}")

    def _int(self, name: str, *arguments: object) -> int:
        return int(_call(name, c_int, self._model, *arguments))

    def _bool(self, name: str, *arguments: object) -> bool:
        return bool(_call(name, c_bool, self._model, *arguments))


class LineModel(_Model):
    """A line game. `side` is the port of that name, and counts only where the core has one."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__(path, "cells", "a line game")
        self.cells = self._int("cells")

    def _position(self, mine: int, theirs: int, side: bool) -> tuple[object, ...]:
        return (_vector("mine", mine, self.cells), _vector("theirs", theirs, self.cells),
                c_bool(side))

    def move(self, mine: int, theirs: int, side: bool = True) -> int | None:
        """The number of the cell that plygate's own core plays."""
        cell = self._int("line_move", *self._position(mine, theirs, side))
        return None if cell < 0 else cell

    def allows(self, mine: int, theirs: int, move: int, side: bool = True) -> bool:
        """Whether the one-hot move is legal and keeps the promise."""
        position = self._position(mine, theirs, side)
        return _fits(move, self.cells) and self._bool(
            "line_allows", *position, _vector("move", move, self.cells))

    def allowed(self, mine: int, theirs: int, side: bool = True) -> int:
        """A mask of the allowed cells."""
        mask = _vector("mask", 0, self.cells)
        self._int("line_allowed", *self._position(mine, theirs, side), mask)
        return _number(mask)

    def is_live(self, mine: int, theirs: int, side: bool = True) -> bool:
        return self._bool("line_is_live", *self._position(mine, theirs, side))

    def winner(self, mine: int, theirs: int, side: bool = True) -> Winner:
        return Winner(self._int("line_winner", *self._position(mine, theirs, side)))

    def value(self, mine: int, theirs: int, side: bool = True) -> Value | None:
        """None if the position is not live, or the game is too large to solve."""
        return _value(self._int("line_value", *self._position(mine, theirs, side)))


class HeapModel(_Model):
    """Nim or a subtraction game. Heap 0 is in the lowest bits of `board`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__(path, "heaps", "a heap game")
        self.heaps = self._int("heaps")
        self.bits = self._int("bits")

    def _board(self, board: int) -> object:
        return _vector("board", board, self.heaps * self.bits)

    def move(self, board: int) -> HeapMove | None:
        move = _call("heap_move", _CHeapMove, self._model, self._board(board))
        return HeapMove(move.heap, move.size) if move.valid else None

    def allows(self, board: int, move: HeapMove | None) -> bool:
        """None stands for a core whose `valid` is 0."""
        vector = self._board(board)
        if move is None:
            return self._bool("heap_allows", vector, _CHeapMove())
        heap, size = move
        return 0 <= heap < self.heaps and _fits(size, self.bits) and self._bool(
            "heap_allows", vector, _CHeapMove(True, heap, size))

    def winning(self, board: int) -> bool:
        """The port of that name, which in a lookahead core sees only its own plies."""
        return self._bool("heap_winning", self._board(board))

    def is_live(self, board: int) -> bool:
        return self._bool("heap_is_live", self._board(board))

    def winner(self, board: int) -> Winner:
        return Winner(self._int("heap_winner", self._board(board)))

    def value(self, board: int) -> Value | None:
        """None if the game is too large to solve."""
        return _value(self._int("heap_value", self._board(board)))


class StateModel(_Model):
    """A rules module or a graph."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__(path, "state_bits", "a rules module or a graph")
        self.state_bits = self._int("state_bits")
        self.move_bits = self._int("move_bits")

    def _state(self, state: int) -> ctypes.Array[c_uint32]:
        return _vector("state", state, self.state_bits)

    def move(self, state: int) -> int | None:
        move = self._int("state_move", self._state(state))
        return None if move < 0 else move

    def allows(self, state: int, move: int | None) -> bool:
        """None stands for a core whose `valid` is 0."""
        vector = self._state(state)
        return _fits(move or 0, self.move_bits) and self._bool(
            "state_allows", vector, c_bool(move is not None), c_uint32(move or 0))

    def allowed(self, state: int) -> int | None:
        """A mask of the allowed moves, or None if the game is too large to solve."""
        mask = _vector("mask", 0, 1 << self.move_bits)
        return None if self._int("state_allowed", self._state(state), mask) < 0 else _number(mask)

    def next(self, state: int, move: int) -> int | None:
        """The state after the move, or None if it is illegal."""
        vector = self._state(state)
        if _fits(move, self.move_bits) and self._int("state_next", vector, c_uint32(move), vector):
            return _number(vector)
        return None

    def is_live(self, state: int) -> bool:
        return self._bool("state_is_live", self._state(state))

    def result(self, state: int) -> Result:
        return Result(self._int("state_result", self._state(state)))

    def value(self, state: int) -> Value | None:
        """None if the state is not live, or the game is too large to solve."""
        return _value(self._int("state_value", self._state(state)))
