"""The drawings of the page's cards. A card is 100 units wide and 156 tall."""
