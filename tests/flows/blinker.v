// A counter that steps a linear-feedback shift register each time it wraps.
module blinker(input clock, input reset, input [3:0] period, output reg [7:0] lights,
               output powered);
  reg [3:0] count;
  wire wraps = count == period;
  assign powered = 1;  // Becomes a wire to the supply.

  always @(posedge clock)
    if (reset) begin
      count <= 0;
      lights <= 1;
    end else begin
      count <= wraps ? 4'd0 : count + 4'd1;
      if (wraps) lights <= {lights[6:0], ^(lights & 8'b10111000)};
    end
endmodule
