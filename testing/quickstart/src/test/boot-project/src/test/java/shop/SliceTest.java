package shop;

import {{mockMvcPackage}}.WebMvcTest;

@WebMvcTest
class SliceTest extends MockMvcCases {}
