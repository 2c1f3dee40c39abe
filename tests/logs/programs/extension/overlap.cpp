#include <Python.h>

#include <algorithm>
#include <vector>

float total_overlap(const std::vector<float>& overlaps) {
  float total = 0;
  for (int i = 0; i < overlaps.size(); ++i) {
    total += std::clamp(overlaps[i], 0.f, 1.f);
  }
  return total;
}

std::optional<float> best_overlap(const std::vector<float>& overlaps);
