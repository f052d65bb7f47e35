"""Fetches a SmolLM model by name and writes it in llama.cpp's format: to-gguf.py NAME OUT TEMPLATE_OUT

The tests need its maker's own weights, which are published as safetensors. llama.cpp's converter is in no package.
"""

import json
import sys
from pathlib import Path

import gguf
from huggingface_hub import snapshot_download

# llama.cpp's names for the architecture, and for the way that text is split before it is tokenised.
KINDS = {
    "llama": (gguf.MODEL_ARCH.LLAMA, "smollm"),
    "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe"),
}

name, out, template_out = sys.argv[1:]
folder = Path(snapshot_download(name, allow_patterns=["*.json", "*.jinja", "*.safetensors"], ignore_patterns=["*/*"]))
config = json.loads((folder / "config.json").read_text())
arch, splitter = KINDS[config["model_type"]]
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

writer = gguf.GGUFWriter(out, gguf.MODEL_ARCH_NAMES[arch])
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads["q_proj"])
writer.add_head_count_kv(heads["k_proj"])
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

tokenizer = json.loads((folder / "tokenizer.json").read_text())
tokens = {id: (text, gguf.TokenType.NORMAL) for text, id in tokenizer["model"]["vocab"].items()}
for added in tokenizer["added_tokens"]:
    tokens[added["id"]] = (added["content"], gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED)
texts, types = zip(*(tokens[id] for id in sorted(tokens)))
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre(splitter)
writer.add_token_list(texts)
writer.add_token_types(types)
special = gguf.SpecialVocab(folder, load_merges=True)
special.add_to_gguf(writer)
Path(template_out).write_text(special.chat_template)

names = gguf.get_tensor_name_map(arch, config["num_hidden_layers"])
for file in sorted(folder.glob("*.safetensors")):
    for key, tensor in gguf.utility.SafetensorsLocal(file).tensors.items():
        target = names.get_name(key, try_suffixes=[".weight"])
        bfloats = tensor.mmap_bytes().view("uint16").reshape(tensor.shape)
        if bfloats.ndim == 1:
            writer.add_tensor(target, (bfloats.astype("uint32") << 16).view("float32"))
            continue
        # A head's two rotary halves lie one after the other here, and interleaved in llama.cpp.
        if count := heads.get(key.split(".")[-2]):
            bfloats = bfloats.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        writer.add_tensor(target, bfloats, raw_dtype=gguf.GGMLQuantizationType.BF16)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
