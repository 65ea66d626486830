"""Do these sources support what the text says?"""
