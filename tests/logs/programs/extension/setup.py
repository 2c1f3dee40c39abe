from setuptools import Extension, setup

setup(ext_modules=[Extension("boxoverlap._C", ["overlap.cpp"], extra_compile_args=["-std=c++14"])])
