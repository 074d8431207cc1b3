"""Prints each cell's probabilities by ONNX Runtime, as JSON.

The argument is the model. Standard input holds the cells, 1,024 bytes each.
"""

import json
import sys

import numpy as np
import onnxruntime

cells = np.frombuffer(sys.stdin.buffer.read(), np.uint8).reshape(-1, 1, 32, 32)
session = onnxruntime.InferenceSession(sys.argv[1], providers=["CPUExecutionProvider"])
(logits,) = session.run(["logits"], {"cells": cells.astype(np.float32) / 255})
weights = np.exp(logits - logits.max(axis=1, keepdims=True))
json.dump((weights / weights.sum(axis=1, keepdims=True)).tolist(), sys.stdout)
