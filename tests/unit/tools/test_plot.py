from minedash_cli.plot import PlotArea, linear_scale, logarithmic_scale


def test_axes_end_on_round_numbers_that_hold_every_value():
    assert linear_scale([0, 1152]).ticks == [0, 500, 1000, 1500]
    assert linear_scale([]).ticks == [0, 1]
    assert logarithmic_scale([0, 0.5, 130]).ticks == [0.1, 1, 10, 100, 1000]


def test_each_decade_takes_the_same_height_and_what_is_below_the_scale_sits_on_its_axis():
    area, scale = PlotArea(left=0, right=1, top=10, bottom=210), logarithmic_scale([1, 50])
    assert [area.y(scale.share(value)) for value in (0, 1, 10, 100)] == [210, 210, 110, 10]
