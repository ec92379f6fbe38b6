"""The web page as a device. Its script, in web/, only shows, listens and stores."""
