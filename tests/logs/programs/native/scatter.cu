__global__ void scatter_add(const double* values, const long* index, long* counts, int n) {
  int unused;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    atomicAdd(&counts[index[i]], 1L);
  }
  __sync_threads();
}
