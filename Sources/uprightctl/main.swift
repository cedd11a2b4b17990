import UprightTools

Uprightctl.command.mainAsTool()
