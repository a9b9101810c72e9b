package shop;

import {{mockMvcPackage}}.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
@AutoConfigureMockMvc
class WholeTest extends MockMvcCases {}
