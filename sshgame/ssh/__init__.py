"""The SSH server: who may connect, who they are, and which front end they get.

listening -> gate -> wire -> login -> channel -> visit -> a front end
                  -> relayed (from the machine's own sshd) ^
"""

import warnings

# asyncssh names algorithms that cryptography is retiring, and that this server never offers.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
