import sys

import torch
import transformers
from datasets import Dataset

MODE = sys.argv[1]
transformers.set_seed(0)
transformers.logging.set_verbosity_info()


def add_labels(row):
    return {"labels": row["input_ids"]}


tokens = torch.randint(1, 100, (96, 16))
if MODE == "fail":
    tokens[70, 5] = 131
data = Dataset.from_dict({"input_ids": tokens.tolist(), "source": ["forum"] * 96}).map(add_labels)
config = transformers.LlamaConfig(
    vocab_size=128, hidden_size=16, intermediate_size=32, num_hidden_layers=1, num_attention_heads=2
)
arguments = transformers.TrainingArguments(
    "out",
    num_train_epochs=2,
    logging_steps=1 if MODE == "nan" else 2,
    report_to="none",
    learning_rate=3e4 if MODE == "nan" else 1e-3,
    weight_decay=0.1,
)
trainer = transformers.Trainer(transformers.LlamaForCausalLM(config), arguments, train_dataset=data, eval_dataset=data)
trainer.log_metrics("train", trainer.train().metrics)
trainer.log_metrics("eval", trainer.evaluate())
