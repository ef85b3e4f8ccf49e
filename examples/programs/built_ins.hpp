#pragma once

#include <nnc/pipeline/built_ins.hpp>

// The built-in components are compiled once for all programs, in shared/.
extern template struct nnc::detail::ErasedComposer<float>;
extern template struct nnc::detail::ErasedClassifier<float>;
