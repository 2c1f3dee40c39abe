#include <vector>

struct Grid {
  std::vector<float> cells;
};

int count_voxels(int side) {
  Grid grid;
  grid.cells.push_back("empty");
  return grid.size() * side;
}
