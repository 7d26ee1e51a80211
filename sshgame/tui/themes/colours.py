"""Every colour, by its job, in each theme.

An entry is the 24-bit value, the number among the 256, and the number among the 16. Each depth
is picked by eye, since rounding would merge sea and ship.
"""

# fmt: off
COLOURS = {
    #              dark             light            high contrast    colour-blind
    # The interface
    "page":       ("0a1220 233  0", "f7f4ec 255 15", "000000  16  0", "0d1117 233  0"),
    "panel":      ("16233a 234  0", "ffffff 231 15", "121212 233  0", "1b222d 235  0"),
    "bar":        ("1b3050 237  4", "dbe6f0 253  7", "262626 235  4", "263345 237  4"),
    "title":      ("14507e  24  4", "b9def3 153  7", "00005f  17  4", "17487a  24  4"),
    "line":       ("3d6a9c  31 12", "8fa3b8 246  8", "d0d0d0 252  7", "5a6b82 242  8"),
    "text":       ("dce6f2 253  7", "1d2a3a 235  0", "ffffff 231 15", "e4e8ee 254  7"),
    "strong":     ("ffffff 231 15", "000000  16  0", "ffffff 231 15", "ffffff 231 15"),
    "dim":        ("94a8c4 109  7", "4d5c70 240  0", "d0d0d0 252  7", "a3adbb 248  7"),
    "accent":     ("ffd75f 221 11", "7a3fa0  90  5", "ffff00 226 11", "fff3a8 229 11"),
    "good":       ("87d7ff 117 14", "0a5aa6  25  4", "5fffff  87 14", "6cbcff  75 14"),
    "bad":        ("ff9f7a 209 11", "a8300f 124  1", "ffaf87 216 11", "ff9a1f 208 11"),
    "cursor":     ("ffd75f 221  2", "e2b0ff 183 11", "ffff00 226 11", "ffd75f 221  3"),
    "chosen":     ("87d7ff 117  6", "8fdcc8 122  6", "5fffff  87 14", "87d7ff 117  6"),
    # Lettering: on light colours, on dark ones, and on whatever stands out from the sea
    "dark":       ("000000  16  0", "000000  16  0", "000000  16  0", "000000  16  0"),
    "bright":     ("ffffff 231 15", "ffffff 231 15", "ffffff 231 15", "ffffff 231 15"),
    "inverse":    ("000000  16  0", "ffffff 231 15", "000000  16  0", "000000  16  0"),
    # Water, the lines and lettering on it, and the marks: a miss, a shot whose result is not
    # known, a square that is open to something, the last move, and the cursor's corners
    "sea":        ("0f4068  24  4", "b9def3 153  7", "000000  16  0", "10365c  24  4"),
    "rule":       ("1c5a88  31 12", "92c3e3 110  8", "585858 240  8", "24527e  31 12"),
    "foam":       ("e6f4ff 195 15", "10263d  17  0", "ffffff 231 15", "f0f6ff 231 15"),
    "spent":      ("1c6aa8  25  0", "ffffff 231  6", "005fd7  26  4", "1f68b8  26  0"),
    "shot":       ("86a3bd 109  7", "8fa3b8 109  3", "a8a8a8 248  7", "9aa0a8 247  7"),
    "lit":        ("5cc2a0  79  2", "8fdc8a 114  2", "00d787  42  2", "d9d2b0 187  3"),
    "last":       ("4aa3d8  74  6", "ffec99 228 14", "00afff  39  6", "3f9fe6  39  6"),
    "sight":      ("ffd75f 221 11", "7a1fa0  91  5", "ffff00 226 11", "ffd75f 221 11"),
    # Ships, and the two sides of Flagship with their upper works
    "hull":       ("c5d0dc 252  7", "56657a 241  0", "d0d0d0 252 15", "d5dbe3 253 15"),
    "deck":       ("93a3b6 247  7", "3a4658 238  0", "a8a8a8 248  7", "9aa5b3 247  7"),
    "red":        ("ff6b60 203  9", "bf2a17 160  1", "ff8787 210  9", "ffa62b 214  3"),
    "blue":       ("9fdcff 153 14", "174f9c  25  4", "87ffff 123 14", "c5e8ff 195 14"),
    "red_upper":  ("e2574f 167  9", "8c1d0f 124  1", "ff5f5f 203  9", "e08a12 172  3"),
    "blue_upper": ("74b8e6 111 14", "0e3368  18  4", "00d7d7  44 14", "9ccaf0 153 14"),
    # Damage
    "fire":       ("ff6a1f 202  9", "ff6a1f 202  9", "ff5f00 202  9", "f08000 208  9"),
    "blaze":      ("ffc43d 220 11", "ffc43d 220 11", "ffd700 220 11", "ffe066 227 11"),
    "wreck":      ("3a3438 237  0", "4a4442 238  0", "444444 238  8", "3a3632 237  0"),
    "char":       ("17151a 233  0", "1f1b1a 234  0", "1c1c1c 234  0", "141210 233  0"),
    "ember":      ("ff9a70 209  9", "ffb08a 216  9", "ffd7af 223 15", "f0b060 215 11"),
    # The heat map, from the least likely square to the most
    "heat1":      ("2f8494  30  6", "c8f0cc 157 15", "5faf87  72  6", "5a82ab  67  6"),
    "heat2":      ("479c9a  36  6", "a6e2b0 151 10", "87af87 108  6", "8197b0 103  6"),
    "heat3":      ("6db49c  78  2", "84d096 114 10", "87d787 114  2", "a8adb0 145  7"),
    "heat4":      ("a0cca0 150  2", "62bc7e  72  2", "afd787 150 10", "ccc4a8 187  7"),
    "heat5":      ("d8e4b0 193 10", "44a86a  71  2", "d7ffaf 193 10", "f0e4b0 230 15"),
    # The banner's sky, from the top down
    "dusk0":      ("1f2a5a  17  4", "3f74b8  25 12", "00005f  17  4", "16295a  24  4"),
    "dusk1":      ("353472  54  4", "5683c2  61 12", "000087  18  4", "2a4075  60  4"),
    "dusk2":      ("553c80  54  5", "7a8cc4  61 12", "5f0087  54  4", "485782  60  4"),
    "dusk3":      ("7d4482  90  5", "a890ba 103 12", "870087  90  5", "6b6c82 102  5"),
    "dusk4":      ("a94e7a 125  5", "c093b0 139 12", "af0087 126  5", "94806f 137  5"),
    "dusk5":      ("d25f6b 167  1", "d899a4 175 12", "d7005f 161  1", "b8915f 137  3"),
    "dusk6":      ("ee7c5c 209  1", "f2ae92 216 12", "ff5f5f 203  1", "d9a350 179  3"),
    "dusk7":      ("fca35c 215  3", "ffcf8f 222 12", "ffaf5f 215  3", "f5b53d 215  3"),
    "sun":        ("ffe9b0 222 11", "fff6d0 230 11", "ffff87 228 11", "fff3c4 230 15"),
}
# fmt: on

REVERSED = ("cursor", "chosen", "heat4", "heat5")
"""As a background on a terminal with no colour, these are shown as reverse video."""
