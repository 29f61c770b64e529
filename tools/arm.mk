# The targets for ARM.
