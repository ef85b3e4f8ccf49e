#pragma once

// All that needs zlib, utf8proc, nlohmann JSON or xtensor; link nnc::io. For vector files alone, <nnc/io/vectors.hpp>
// compiles sooner.

#include <nnc/io/classification_json.hpp>
#include <nnc/io/comparison_json.hpp>
#include <nnc/io/corpus.hpp>
#include <nnc/io/gzip.hpp>
#include <nnc/io/image_folder.hpp>
#include <nnc/io/image_tensors.hpp>
#include <nnc/io/interpretation_formats.hpp>
#include <nnc/io/model_file.hpp>
#include <nnc/io/npy.hpp>
#include <nnc/io/sources.hpp>
#include <nnc/io/tensor.hpp>
#include <nnc/io/tensor_store.hpp>
#include <nnc/io/unicode.hpp>
#include <nnc/io/vectors.hpp>
