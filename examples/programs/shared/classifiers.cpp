#include "../built_ins.hpp"

template struct nnc::detail::ErasedClassifier<float>;
