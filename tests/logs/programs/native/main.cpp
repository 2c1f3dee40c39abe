int count_voxels(int side);

int main(int argc, char** argv) {
  int unused = 0;
  return count_voxels(argc);
}
