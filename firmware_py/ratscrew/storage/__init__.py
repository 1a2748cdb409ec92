"""Settings, calibration and match records. Private."""
