scatter.o: scatter.cu
	nvcc -O2 -arch=sm_80 -c $< -o $@
