"""What the health check calls each of doctor's checks, and the gist of its findings, which can be translated."""

from ratscrew.language import tr, translatable

_TITLES = {
    "groups": translatable("Permissions"),
    "pin_map": translatable("Pin map"),
    "pin_library": translatable("Pin library"),
    "pin_chip": translatable("Pin chip"),
    "boot_config": translatable("Boot settings"),
    "serial_port": translatable("Timing board"),
    "buttons": translatable("Buttons"),
    "usb_timing": translatable("USB timing"),
    "calibration": translatable("Calibration"),
    "video_packages": translatable("Screen software"),
    "video": translatable("Screen"),
    "sound": translatable("Sound"),
    "power": translatable("Power"),
    "clock": translatable("Date and time"),
    "data_folder": translatable("Data folder"),
    "service": translatable("Automatic start"),
}
_NO_PERMISSION = translatable("The game may not use all of the Pi's devices.")
_NO_SOFTWARE = translatable("Some software that the game needs is missing.")
_NO_BOARD = translatable("The timing board cannot be reached. Check its USB cable.")
_OTHER_PINS = translatable("The Pi's boot settings do not agree with the pin map.")
GISTS = {
    ("groups", "fail"): _NO_PERMISSION,
    ("groups", "warn"): _NO_PERMISSION,
    ("pin_map", "fail"): translatable("There is a mistake in pins.toml."),
    ("pin_library", "fail"): _NO_SOFTWARE,
    ("pin_chip", "fail"): translatable("The Pi's pins cannot be reached."),
    ("boot_config", "fail"): _OTHER_PINS,
    ("boot_config", "warn"): _OTHER_PINS,
    ("serial_port", "fail"): _NO_BOARD,
    ("serial_port", "warn"): _NO_BOARD,
    ("buttons", "fail"): translatable("A button is stuck or faulty. The button and lamp test shows which."),
    ("usb_timing", "warn"): translatable("Some USB buttons are timed only to the nearest frame."),
    ("calibration", "warn"): translatable("No seat's delay is corrected. Calibrate the buttons."),
    ("video_packages", "fail"): _NO_SOFTWARE,
    ("video", "fail"): translatable("The screen was not found. Check its cable."),
    ("video", "warn"): translatable("The screen is not set up as it should be."),
    ("sound", "warn"): translatable("The game is silent. Plug in a speaker."),
    ("power", "fail"): translatable("The voltage is too low. Use the official power supply and a short cable."),
    ("power", "warn"): translatable("The Pi has been short of power, or is hot. Check its supply and its vents."),
    ("clock", "warn"): translatable("The clock is not set, so records get wrong dates. Join a network."),
    ("data_folder", "fail"): translatable("Records cannot be kept. The disk may be full or read-only."),
    ("data_folder", "warn"): translatable("Records are not being kept in the right place."),
    ("service", "fail"): translatable("The game does not start properly when the box is switched on."),
    ("service", "warn"): translatable("The game has had to restart, or may not start next time."),
}


def title_of(check: str) -> str:
    return tr(_TITLES[check])


def gist_of(check: str, status: str) -> str:
    """A check fails in a way that is not listed only when it breaks down itself."""
    return tr(GISTS[check, status]) if (check, status) in GISTS else tr("The check could not be made")
