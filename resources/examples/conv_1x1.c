// A 1x1 convolution with a bias and a ReLU, as a
// mobile network has between its wider layers.
// Channels come last, four to a texel.
void conv_1x1(int pixels, int in, int out,
              const float X[pixels][in],
              const float W[in][out],
              const float Bias[out],
              float Y[pixels][out]) {
  for (int p = 0; p < pixels; p++)
    for (int o = 0; o < out; o++) {
      float sum = Bias[o];
      for (int c = 0; c < in; c++)
        sum += X[p][c] * W[c][o];
      Y[p][o] = sum > 0 ? sum : 0;
    }
}
